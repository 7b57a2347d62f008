/** Usage: node test/corpus/render.js [SEED] [COUNT OF EACH KIND] [KIND...]. Prints the folder. */
import { renderCorpus } from './corpus.js';

const [seed, count, ...kinds] = process.argv.slice(2);
const { folder } = await renderCorpus({ seed, count: count && Number(count), kinds: kinds.length ? kinds : undefined });
console.log(folder);
