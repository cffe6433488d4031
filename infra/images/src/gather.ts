import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '@rulehold/build';
import { IMAGES } from './images.ts';
import { installedTree } from './installed-tree.ts';

const LEFT_OUT_OF_OURS = /\/(node_modules|testing|fixtures|\.next\/cache)$|\.(test\.ts|tsbuildinfo)$/;
// A package's own node_modules may serve only what the image lacks. What is needed of it is in the tree.
const LEFT_OUT_OF_PACKAGES = /\/node_modules$|\.(d\.[cm]?ts|[cm]?[jt]s\.map)$/;

/** Fills `target` with one image's files, from a repository that has been installed and built. */
export function gather(imageName: string, target: string): void {
  const image = IMAGES[imageName];
  if (!image)
    throw new Error(`There is no image "${imageName}". There are: ${Object.keys(IMAGES).join(', ')}.`);
  for (const path of ['package.json', 'LICENSE', ...image.files, ...installedTree(image.workspaces)]) {
    const leftOut = path.includes('node_modules/') ? LEFT_OUT_OF_PACKAGES : LEFT_OUT_OF_OURS;
    const filter = (source: string): boolean => !leftOut.test(source);
    cpSync(join(ROOT, path), join(target, path), { recursive: true, verbatimSymlinks: true, filter });
  }
}
