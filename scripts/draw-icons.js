// Draws the PNG files in resources/icons. Run it after changing icon.svg or the marks below.
import sharp from 'sharp';

const FOLDER = 'resources/icons';
const ARCH = '<path d="M6 16C9 10 12 8 16 8S23 10 26 16"/>';
const PUPIL = '<circle cx="16" cy="16" r="3.6" fill="currentColor" stroke="none"/>';
const dot = (x) => `<circle cx="${x}" cy="24.5" r="2" fill="currentColor" stroke="none"/>`;

/** Each state has its own shape as well as its colour, since macOS draws them all in one. */
const STATES = {
  idle: { ground: '#0f7f76', mark: `${ARCH}${PUPIL}<path d="M9 24.5H23"/>` },
  working: { ground: '#b86a00', mark: `${ARCH}${PUPIL}${dot(9)}${dot(16)}${dot(23)}` },
  paused: { ground: '#66717a', mark: `${ARCH}<path d="M13 16V25M19 16V25"/>` },
  down: { ground: '#c23b31', mark: `${ARCH}<path d="M12 17L20 25M20 17L12 25"/>` },
};

function traySvg(mark, ink, ground) {
  const frame = ground ? '0 0 32 32' : '3 3.5 26 26';
  return Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="${frame}" width="256" height="256">
    ${ground ? `<rect width="32" height="32" rx="7" fill="${ground}"/>` : ''}
    <g color="${ink}" fill="none" stroke="currentColor" stroke-width="2.8" stroke-linecap="round">${mark}</g></svg>`);
}

const draw = (svg, side, name) =>
  sharp(svg).resize(side, side).png({ compressionLevel: 9 }).toFile(`${FOLDER}/${name}.png`);

await draw(`${FOLDER}/icon.svg`, 1024, 'icon');
await draw(`${FOLDER}/icon.svg`, 256, 'icon-256');
for (const [state, { ground, mark }] of Object.entries(STATES)) {
  await draw(traySvg(mark, '#fff', ground), 32, `tray-${state}`);
  await draw(traySvg(mark, '#000'), 16, `tray-${state}Template`);
  await draw(traySvg(mark, '#000'), 32, `tray-${state}Template@2x`);
}
