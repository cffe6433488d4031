// These read the lower-case text before a number.
const NOUNS = [
  'phone|telephone|tel|mobile|cell|fax|whatsapp|hotline',
  't[eé]l[eé](?:f|ph)o+n\\p{L}*|tél|handy(?:nummer)?|rufnummer|mobil|portable|móvil|cell?ular|cellulare',
  'тел|телефон\\p{L}*|(?:ال)?(?:هاتف|جوال)|טלפון|फ़?ोन|मोबाइल',
].join('|');
const VERBS =
  'call|dial|ring|text|reach|contact|appele[rz]|ll[aá]m[ae]\\p{L}*|ligue|chiam\\p{L}+|(?:по)?звоните';
const PHONE_WORD = `(?<!\\p{L})(?:${NOUNS}|${VERBS})(?!\\p{L})|电话|手机|電話|手機|携帯|전화|휴대폰|연락처|โทร`;
const PHONE_LABEL = new RegExp(`(?:${PHONE_WORD})(?: number)?[^\\d.!?]{0,20}\\.? ?$`, 'u');

const OTHER_WORD = [
  '\\b(?:order|invoice|tracking|reference|ref|ticket|case|account|isbn|serial|id|(?<!area |country )code)\\b',
  '\\b(?:(?:bestell|rechnungs|kunden)(?:nummer|nr)|bestellung|rechnung|commande|factur[ae]|pedido|ordine)\\b',
  'заказ|订单|注文|주문',
].join('|');
const OTHER_LABEL = new RegExp(`(?:${OTHER_WORD})[^\\d.!?,]{0,12}$`);

export type Label = 'phone' | 'other' | undefined;

/** What the words before a number call it. The nearer counts, as in "about your order call". */
export function labelOf(before: string): Label {
  const other = OTHER_LABEL.exec(before)?.[0];
  if (PHONE_LABEL.test(other ?? before)) return 'phone';
  return other === undefined ? undefined : 'other';
}
