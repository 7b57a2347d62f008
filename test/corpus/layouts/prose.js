import { escaped } from '../look.js';
import { chinese, english } from '../sentences.js';

const ACCENTED = [
  'Le café coûte 3,50 € à côté de la forêt.',
  'Die Größe der Prüfung ändert sich für München.',
  'El niño pidió información en el aeropuerto de Málaga.',
  'São Paulo não aceitou a solicitação de £120.',
];

const paragraphs = (texts, width) =>
  `<div style="width: ${width}em">${texts.map((text) => `<p>${escaped(text)}</p>`).join('')}</div>`;
const inPairs = (sentences, joint) =>
  sentences.flatMap((sentence, i) => (i % 2 ? [] : sentence + joint + sentences[i + 1]));

export default {
  prose(kit) {
    const texts = inPairs(english(kit, 6), ' ');
    return { html: paragraphs(texts, kit.random.int(30, 50)), text: texts.join('\n') };
  },
  accents(kit) {
    const texts = kit.random.shuffled(ACCENTED);
    return { html: paragraphs(texts, 40), text: texts.join('\n') };
  },
  chinese(kit) {
    const texts = chinese(kit, 5);
    const { size, chinese: family } = kit.look;
    const face = kit.random.chance(0.6) ? `font-family: '${family}'` : '';
    return {
      html: `<div style="font-size: ${Math.max(13, size)}px; ${face}">${paragraphs(texts, 50)}</div>`,
      text: texts.join('\n'),
    };
  },
  columns(kit) {
    const texts = inPairs(english(kit, 8), ' ');
    const width = kit.random.int(18, 26);
    return {
      html: `<div style="display: flex; gap: ${kit.random.int(2, 4)}em">
        ${paragraphs(texts.slice(0, 2), width)}${paragraphs(texts.slice(2), width)}</div>`,
      text: texts.join('\n'),
    };
  },
};
