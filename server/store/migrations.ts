/** Migration n takes a database from version n − 1 to n. One that has been released is never edited: add another. */

export const RUN_MIGRATIONS = [
  `CREATE TABLE runs (
     number INTEGER PRIMARY KEY,
     id TEXT NOT NULL UNIQUE,
     owner TEXT NOT NULL,
     client TEXT NOT NULL,
     address TEXT NOT NULL,
     backend TEXT NOT NULL,
     submitted_at INTEGER NOT NULL,
     state TEXT NOT NULL DEFAULT 'queued',
     attempts INTEGER NOT NULL DEFAULT 0,
     seat TEXT,
     last_event INTEGER NOT NULL DEFAULT 0,
     fingerprint TEXT
   ) STRICT;
   CREATE INDEX unfinished_runs ON runs (number) WHERE state != 'finished';
   CREATE INDEX reusable_runs ON runs (fingerprint) WHERE fingerprint IS NOT NULL;
   CREATE TABLE requests (run INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE, json TEXT NOT NULL) STRICT;
   CREATE TABLE reports (run INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE, json TEXT NOT NULL) STRICT;
   CREATE TABLE events (
     run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
     id INTEGER NOT NULL,
     json TEXT NOT NULL,
     PRIMARY KEY (run, id)
   ) STRICT, WITHOUT ROWID;`,
];

export const LINK_MIGRATIONS = [
  `CREATE TABLE links (id TEXT PRIMARY KEY, created_at INTEGER NOT NULL, json TEXT NOT NULL) STRICT;
   CREATE TABLE secrets (name TEXT PRIMARY KEY, value BLOB NOT NULL) STRICT;`,
];
