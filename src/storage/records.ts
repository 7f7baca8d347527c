import { createStore, promisifyRequest } from 'idb-keyval';

// A large text is stored apart from the records that hold it, so that it is written once, however many of them do.

export interface StoredRecord {
  /** Counts writes, so that a tab can tell when another has written here. */
  revision: number;
  /** The ids of its large texts. */
  textIds?: string[];
}

const transact = createStore('toolwire-drafts', 'drafts');

const textKey = (textId: string): IDBValidKey => ['text', textId];
const useKey = (textId: string, id: string): IDBValidKey => ['use', textId, id];

const read = <Value>(store: IDBObjectStore, key: IDBValidKey): Promise<Value | undefined> =>
  promisifyRequest(store.get(key) as IDBRequest<Value | undefined>);

const isEmpty = async (store: IDBObjectStore, keys: IDBValidKey | IDBKeyRange): Promise<boolean> =>
  (await promisifyRequest(store.count(keys))) === 0;

async function release(store: IDBObjectStore, id: string, textIds: readonly string[]): Promise<void> {
  for (const textId of textIds) {
    store.delete(useKey(textId, id));
    const uses = IDBKeyRange.bound(useKey(textId, ''), useKey(textId, '\uffff'));
    if (await isEmpty(store, uses)) store.delete(textKey(textId));
  }
}

/** Writes all of a change or none of it. */
const write = <Result>(change: (store: IDBObjectStore) => Promise<Result>): Promise<Result> =>
  transact('readwrite', async (store) => {
    const changing = change(store).catch((error: unknown) => {
      store.transaction.abort();
      throw error;
    });
    const [result] = await Promise.all([changing, promisifyRequest(store.transaction)]);
    return result;
  });

/** Writes the next revision of a record, with its large texts by id. Says no if another tab got there first. */
export const putRecord = (id: string, record: StoredRecord, texts: ReadonlyMap<string, string>): Promise<boolean> =>
  write(async (store) => {
    const stored = await read<StoredRecord>(store, id);
    if (stored && stored.revision !== record.revision - 1) return false;
    for (const [textId, text] of texts) {
      if (await isEmpty(store, textKey(textId))) store.put(text, textKey(textId));
      store.put(true, useKey(textId, id));
    }
    store.put({ ...record, textIds: [...texts.keys()] }, id);
    await release(store, id, stored?.textIds?.filter((textId) => !texts.has(textId)) ?? []);
    return true;
  });

export const getRecord = <Stored extends StoredRecord>(
  id: string,
): Promise<{ record?: Stored; texts: Map<string, string> }> =>
  transact('readonly', async (store) => {
    const record = await read<Stored>(store, id);
    const texts = new Map<string, string>();
    for (const textId of record?.textIds ?? []) texts.set(textId, (await read<string>(store, textKey(textId))) ?? '');
    return { record, texts };
  });

export const deleteRecord = (id: string): Promise<void> =>
  write(async (store) => {
    await release(store, id, (await read<StoredRecord>(store, id))?.textIds ?? []);
    store.delete(id);
  });
