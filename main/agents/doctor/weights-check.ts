import { loadSettings } from '../../exchange/settings-file.ts';
import { describeCopy, findCopy } from '../../models/copies.ts';
import { OCR_MODEL } from '../../models/manifest.ts';
import { filesLacking } from '../../models/stored-files.ts';
import type { Connection } from '../../supervisor/connection.ts';
import { fault, note, ok, type Verdict } from './check.ts';

const ADD_THEM = `Run \`sightbridge models add\`, which fetches ${OCR_MODEL.title} from its makers.`;

/** Weights from the `weightsFolder` setting have no hash to compare, and are tried by the reading that follows. */
export async function checkWeights({ home }: Connection): Promise<Verdict> {
  const { weightsFolder } = loadSettings(home).settings;
  const copy = findCopy(OCR_MODEL, home.models);
  const damaged = copy && copy.place !== 'test copy' ? await filesLacking(OCR_MODEL, copy.folder) : [];
  if (copy && damaged.length > 0)
    return fault(`Damaged in ${copy.folder}: ${damaged.map(({ name }) => name).join(', ')}.`, ADD_THEM);
  if (weightsFolder) return ok(`Your own, in ${weightsFolder}.`);
  if (!copy) return note('Only the older PP-OCRv4 that Sightbridge carries, which misreads more Chinese.', ADD_THEM);
  const message = `${OCR_MODEL.title}. ${describeCopy(copy)}`;
  return copy.place === 'test copy' ? note(message, ADD_THEM) : ok(message);
}
