import type { Page, PageQuery } from '@rulehold/contracts/paging';

/** The API's most. It is not imported, as that would bring the schemas into the SDK. */
const PAGE_SIZE = 100;

/** Every item of a list. `read` is given the query of each page. */
export async function allPages<Item>(read: (query: PageQuery) => Promise<Page<Item>>): Promise<Item[]> {
  const items: Item[] = [];
  let cursor: string | undefined;
  do {
    const page = await read({ limit: PAGE_SIZE, cursor });
    items.push(...page.data);
    cursor = page.next_cursor ?? undefined;
  } while (cursor);
  return items;
}
