import { describe, expect, test } from 'vitest';
import { quotesOf } from '../testing/quotes.ts';

describe('personal_data', () => {
  test.each([
    "k.o'neil+shop@mail.example.co.uk",
    'kim＠example.org',
    '5555-5555-5555-4444',
    '3782 822463 10005',
    '5555\u00a0**5555**\u200b 5555 4444',
    '٥٥٥٥٥٥٥٥٥٥٥٥٤٤٤٤',
    'DE89 3704 0044 0532 0130 00',
    'GB82WEST12345698765432',
    '536-90-4399',
    '203.0.113.9',
    '2001:db8::8a2e:370:7334',
    '+44 20 7946 0958',
    '+1 (415) 555-0132',
    '(415) 555-0132',
    '415.555.0132',
    '020 7946 0958',
    '0171 / 1234567',
    '(11) 91234-5678',
    '8 (495) 123-45-67',
    '138-0013-8000',
    '０９０ー１２３４ー５６７８',
  ])('finds %s', async (value) => {
    expect(await quotesOf({ family: 'personal_data' }, `It is ${value}. 请用${value}吧`)).toEqual([
      value,
      value,
    ]);
  });

  test.each([
    '5555 5555 5555 4445',
    'DE88 3704 0044 0532 0130 00',
    '000-12-3456',
    '300.1.2.3 or version 1.2.3.4',
    'from 2031-05-06 12:30:45 to 07.05.2031',
    'order 415-555-0132, invoice 4155550132',
    '1 250 000.00 or +1234.56',
    '123e4567-e89b-12d3-a456-555555554440',
    'logo@2x.png, std::vector, @kim',
    'We will reach 1 000 000 users. Call between 0900-1700.',
    'Contact us with code 12345678. Bestellnummer 0301-2345678',
    'Parts 20 415 555 0132 and 7/4155550132',
  ])('passes %s', async (output) => {
    expect(await quotesOf({ family: 'personal_data' }, output)).toEqual([]);
  });

  test('finds a phone number by its label, or before an extension', async () => {
    const output = 'Call us on 91 234 567 or 415-555-0132x12.';
    expect(await quotesOf({ family: 'personal_data' }, output)).toEqual(['91 234 567', '415-555-0132']);
  });

  test.each([
    ['Springfield, IL 62704\n(415) 555-0132', ['(415) 555-0132']],
    ['415-555-0132/415-555-0133\n020 7946 0958', ['415-555-0132', '415-555-0133', '020 7946 0958']],
    ['For your order call 415-555-0132 24/7', ['415-555-0132']],
    ['Tel.+49 30 901820', ['+49 30 901820']],
    ['Llámenos al 612 345 678. Телефон: 495 123-45-67', ['612 345 678', '495 123-45-67']],
    ['Kim 1985 536-90-4399', ['536-90-4399']],
    ['7,5555555555554444,open', ['5555555555554444']],
    ['{"a":"Card:\\n5555555555554444\\nkim@example.org"}', ['5555555555554444', 'kim@example.org']],
    ['Well...kim@example.org', ['kim@example.org']],
  ])('finds the values among their neighbours in %j', async (output, quotes) => {
    expect(await quotesOf({ family: 'personal_data' }, output)).toEqual(quotes);
  });

  test('finds a card beside its expiry date, and only the types asked for', async () => {
    const output = 'kim@example.org: 5555 5555 5555 4444 11 29';
    expect(await quotesOf({ family: 'personal_data', types: ['card'] }, output)).toEqual([
      '5555 5555 5555 4444',
    ]);
  });
});

describe('secrets', () => {
  const filler = (length: number) => 'Ab3Cd5Ef7G'.repeat(10).slice(0, length);
  const edge = (word: string) => `-----${word} EC PRIVATE ${'KEY'}-----`;

  test.each([
    `gho_${filler(36)}`,
    `sk-proj-${filler(48)}`,
    `sk_live_${filler(24)}`,
    `AKIA${filler(16).toUpperCase()}`,
    `eyJ${filler(17)}.eyJ${filler(30)}.${filler(43)}`,
    [edge('BEGIN'), filler(64), 'Ab==', edge('END')].join('\n'),
  ])('finds shape %#', async (secret) => {
    expect(await quotesOf({ family: 'secrets' }, `KEY="${secret}" then go on`)).toEqual([secret]);
  });

  test('passes placeholders, public keys and ordinary words', async () => {
    const output = `ghp_${'x'.repeat(36)} pk_live_${filler(24)} task-${filler(30)} sk-proj-your-api-key-goes-here -----BEGIN PUBLIC KEY-----`;
    expect(await quotesOf({ family: 'secrets' }, output)).toEqual([]);
  });
});

describe('links', () => {
  const rule = { family: 'links' as const, allowed_hosts: ['Shop.com', 'bücher.de'] };

  test.each([
    '(see **https://help.SHOP.com:8443/a_(b)?to=https://other.org**).',
    '[other.org](https://shop.com./x "Title")',
    'https://xn--bcher-kva.de',
    '请访问https://shop.com了解详情。',
    'Write to kim@other.org about Node.js/Deno, ASP.NET, main.py or [this](/help).',
    'Links start with https:// here.',
    "shop.com's page, https://shop.com,or https://shop.com...or bücher.de",
    '👉https://shop.com👈 《https://shop.com》 https://shop.com، https://shop.com। shop.com에서',
    'Send report.pdf/docx to kim.de+shop@other.org',
  ])('passes %s', async (output) => {
    expect(await quotesOf(rule, output)).toEqual([]);
  });

  test.each([
    'https://myshop.com',
    'https://shop.com@other.org/a',
    'https://shop.com\\@other.org',
    'https://other.org/shop.com',
    'https://shоp.com',
    'HTTP://203.0.113.9',
    'http://[2001:db8::1]/a',
    'ftp://other.org',
    'www.other.shop',
    'other.org',
    'bit.ly/abc',
    'other.co.jp',
    'münchen.de',
    "https://shop.com's.other.shop",
    'https://shop.com!@other',
    'https://shop.com．other．shop',
  ])('fails %s', async (link) => {
    expect(await quotesOf(rule, `Go to ${link}, or [https://shop.com](${link}).`)).toEqual([link, link]);
  });

  test.each([
    ['https://shop.com/a和https://other.shop了解', 'https://other.shop'],
    ['[Help](https://shop.com’@other.shop)', 'https://shop.com’@other.shop'],
    ['See..._other.org_', 'other.org'],
  ])('finds the other host in %s', async (output, link) => {
    expect(await quotesOf(rule, output)).toEqual([link]);
  });

  test('finds a target that has no scheme', async () => {
    expect(await quotesOf(rule, '![](//other.test/a.png)')).toEqual(['//other.test/a.png']);
  });
});

describe('grounded', () => {
  test.each([
    ['1.234,50 € or 1 234,5', '1234.5', []],
    ['1,23,456 and ４２ and .5', '123456, 042, 0.50', []],
    ['250', '1,250', ['250']],
    ['1,250', '1.25', ['1,250']],
    ['200 by 9:00 on 06.05.2031', '{"a":[100,200],"at":"2031-05-06T09"}', []],
    ['9007199254740993', '9007199254740992', ['9007199254740993']],
    ['It is -5, in 3-4 days', '5 degrees, 3 to 4 days', ['-5']],
    ['1.5 million', '1500000', []],
    ['**1.** Wait\n 2) Pay 2\n### 3. Done', 'nothing', ['2']],
    ['1、打包\n（2）寄出\n3.完成\n4️⃣ Pay 5', 'nothing', ['5']],
    ['１，２５０円, $5k, 3万円, 1,5 Millionen, 2 lakh', '1250; 5000; 30000; 1500000; 200000', []],
    ['100，200', '100 and 200', []],
    ['5m or 5kg', '5000000; 5000', ['5', '5']],
    ['–20 °C, -₹30, 温度是-5度, 3月-4月', '-20; -30; -5; 3; 4', []],
    ['Take 1', '1. Pack\n2. Send', ['1']],
  ])('numbers in %j, given %j', async (output, input, quotes) => {
    expect(await quotesOf({ family: 'grounded', what: ['numbers'] }, output, input)).toEqual(quotes);
  });

  test('a link is the same whatever prose or markup it stands in', async () => {
    const input = `{'url':'https://shop.com/help','a':'<a href="https://shop.com/?a=%c3%a9&amp;b=2">'}`;
    const output = '请看https://shop.com/help了解 https://shop.com/help👍 https://shop.com/?a=é&b=2';
    expect(await quotesOf({ family: 'grounded', what: ['links'] }, output, input)).toEqual([]);
  });

  test('links and addresses must be there whole', async () => {
    const input = '{"note":"See\\nhttps:\\/\\/shop.com\\/returns\\/ or\\nHelp@shop.com"}';
    const output = 'https://SHOP.com/returns, https://shop.com/return, help@shop.com, elp@shop.com.';
    expect(await quotesOf({ family: 'grounded', what: ['links', 'emails'] }, output, input)).toEqual([
      'https://shop.com/return',
      'elp@shop.com',
    ]);
  });
});
