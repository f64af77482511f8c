export { onDisk } from './errors.js';
export { readText } from './read.js';
