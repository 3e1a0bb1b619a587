// Sheets that an earlier release stored. Those of version 0.2 have no `format`.

export const FORMAT = 2;

export function migrate({ format, ...sheet }) {
  return format ? sheet : { ...sheet, items: sheet.items.map(migrateItem) };
}

/** Its results are drawn in another way now, so they are asked for again. The step and the reveals stay. */
function migrateItem(item) {
  const withReading = (version) => ({ ...version, readFor: version.marksUnread ? "solve" : "check" });
  return { ...withReading(item), results: {}, past: item.past.map(withReading), future: item.future.map(withReading) };
}
