// The library's files in IndexedDB, as blocks. A save lands whole or not at all, and only on the
// generation that this tab last read or wrote, so two tabs can't overwrite each other.

const STORES = ["index", "blocks"];
const EMPTY = { generation: 0, files: [] };

const resultOf = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

export class Outdated extends Error {}

export function libraryStorage(name) {
  let database;
  let generation;

  async function begin(mode) {
    try {
      return database.transaction(STORES, mode, { durability: "strict" });
    } catch {
      // Not open yet, or closed by the browser while the phone slept.
      const opening = indexedDB.open(`${name}library`, 1);
      opening.onupgradeneeded = () => STORES.forEach((store) => opening.result.createObjectStore(store));
      database = await resultOf(opening);
      return database.transaction(STORES, mode, { durability: "strict" });
    }
  }

  const indexIn = async (transaction) => (await resultOf(transaction.objectStore("index").get("index"))) ?? EMPTY;

  return {
    // Gives [name, content, when it was written] for each file.
    async read() {
      const transaction = await begin("readonly");
      const [index, blocks] = await Promise.all([indexIn(transaction), resultOf(transaction.objectStore("blocks").getAll())]);
      const contents = new Map(index.files.map(([file, size]) => [file, new Uint8Array(size)]));
      for (const [file, offset, data] of blocks) contents.get(file).set(data, offset);
      generation = index.generation;
      return index.files.map(([file, , written]) => [file, contents.get(file), written]);
    },

    isOutdated: async () => (await indexIn(await begin("readonly"))).generation !== generation,

    async save(files, blocks) {
      const transaction = await begin("readwrite");
      const [index, stored] = STORES.map((store) => transaction.objectStore(store));
      await new Promise((resolve, reject) => {
        let failure;
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(failure ?? transaction.error);
        index.get("index").onsuccess = ({ target: { result: before = EMPTY } }) => {
          try {
            if (before.generation !== generation) throw new Outdated();
            for (const block of blocks) stored.put(block, block.slice(0, 2));
            const sizes = new Map(files);
            for (const [file, size] of before.files) {
              const left = sizes.get(file) ?? 0;
              if (left < size) stored.delete(IDBKeyRange.bound([file, left], [file, Infinity]));
            }
            index.put({ generation: generation + 1, files }, "index");
            transaction.commit();
          } catch (error) {
            failure = error;
            transaction.abort();
          }
        };
      });
      generation++;
    },
  };
}
