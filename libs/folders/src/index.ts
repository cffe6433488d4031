export { existingFolder, type Folder, readFolder } from './read-folder.ts';
