import { execFileSync } from 'node:child_process';
import { chownSync, mkdirSync } from 'node:fs';

/** Inside a lane. All that a trial writes lands in this one file system, whose size is the limit on disk. */
export const DISK = '/trial';
export const LAYERS = '/layers';
/** The folders that a layer may hold. */
const LAYER_FOLDERS = ['project', 'home', 'deps'];

const BYTES_PER_INODE = 4096;

export function mountDisk(layers: string[], bytes: number, owner: number | null): void {
  const options = `size=${bytes},nr_inodes=${Math.ceil(bytes / BYTES_PER_INODE)},mode=755,nosuid,nodev`;
  execFileSync('mount', ['-n', '-t', 'tmpfs', '-o', options, 'disk', DISK]);
  for (const folder of ['empty', 'upper', 'work', 'merged', 'clock', 'starts'])
    mkdirSync(`${DISK}/${folder}`);
  for (const folder of [...LAYER_FOLDERS.map((name) => `upper/${name}`), 'tmp', 'shm']) {
    mkdirSync(`${DISK}/${folder}`);
    if (owner !== null) chownSync(`${DISK}/${folder}`, owner, owner);
  }
  const lower = [...layers.map((layer) => `${LAYERS}/${layer}`), `${DISK}/empty`].join(':');
  const overlay = `lowerdir=${lower},upperdir=${DISK}/upper,workdir=${DISK}/work,userxattr`;
  execFileSync('mount', ['-n', '-t', 'overlay', '-o', overlay, 'overlay', `${DISK}/merged`]);
}

export function unmountDisk(): void {
  execFileSync('umount', ['-n', '--lazy', DISK]);
}
