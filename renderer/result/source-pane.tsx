import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Box } from '../../main/page/box.ts';
import { previewUrl } from '../../main/protocol/ipc.ts';
import type { Result } from '../../main/protocol/result.ts';
import { Icon, IconButton } from '../controls/icon.tsx';
import { firstRegionOn } from '../regions.ts';
import { useShell } from '../shell.ts';
import { findingsOn } from './finding-names.ts';
import { FindingList, FindingOutlines, useFindingPointer } from './findings.tsx';
import { Loupe } from './loupe.tsx';
import { isSameDoubt, type Pointing } from './pointing.ts';
import type { ReadAgain } from './read-again.ts';
import { RegionPicker } from './region-picker.tsx';

interface Props {
  result: Result;
  pageIndex: number;
  onPage(index: number): void;
  pointing: Pointing;
  readAgain: ReadAgain;
}

/** A word's box touches its ink, and a mark drawn on it would hide what is in doubt. */
function around({ x, y, width, height }: Box): Box {
  const margin = Math.min(width, height) / 4;
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}

export function SourcePane({ result, pageIndex, onPage, pointing, readAgain }: Props): VNode {
  const {
    words: { result: words, common, findings: findingWords },
  } = useShell();
  const [region, setRegion] = useState<Box>();
  const [isEnlarged, setEnlarged] = useState(false);
  const [missingPage, setMissingPage] = useState<number>();
  const { number, width = 1, height = 1, lines = [], elements = [] } = result.pages[pageIndex];
  const { pageCount = 1 } = result;
  const isMissing = missingPage === number;
  const picture = previewUrl(result.id, result.pages[pageIndex], 'page');
  const doubts = lines.flatMap(({ doubtful }) => doubtful);
  const pointed = doubts.find((word) => isSameDoubt(word, pointing.word));
  const findings = findingsOn(elements, findingWords);
  const pointer = useFindingPointer(number);

  const readRegion = (): void => readAgain({ region, pages: pageCount > 1 ? String(number) : undefined });
  const turnTo = (index: number): void => {
    setRegion(undefined);
    onPage(index);
  };

  return (
    <section class="pane" aria-label={words.source}>
      <div class="pane-bar">
        <h2>{words.source}</h2>
        {region && (
          <button class="button plain" onClick={() => setRegion(undefined)}>
            {common.cancel}
          </button>
        )}
        <button
          class={region ? 'button primary' : 'button plain'}
          disabled={isMissing}
          onClick={region ? readRegion : () => setRegion(firstRegionOn({ width, height }))}
        >
          <Icon name="region" />
          {region ? words.readRegion : words.selectRegion}
        </button>
        <IconButton
          icon="zoom"
          label={words.zoom}
          pressed={isEnlarged}
          disabled={isMissing}
          onClick={() => setEnlarged(!isEnlarged)}
        />
      </div>
      <div class="pane-body stage" tabIndex={0} key={number}>
        {isMissing ? (
          <p class="nothing">{words.noPreview}</p>
        ) : (
          <div
            class={isEnlarged ? 'sheet enlarged' : 'sheet'}
            style={{ '--page-width': `${width}px`, 'aspectRatio': `${width} / ${height}` }}
          >
            <img src={picture} alt={result.name} draggable={false} onError={() => setMissingPage(number)} />
            <svg viewBox={`0 0 ${width} ${height}`} preserveAspectRatio="none" aria-hidden="true">
              {result.region && !region && <rect class="region-read" {...result.region} />}
              {!region && <FindingOutlines findings={findings} pointer={pointer} />}
              {doubts.map((word, index) => (
                <rect key={index} rx={3} {...around(word.box)} {...pointing.markOf(word)} />
              ))}
            </svg>
            {region && (
              <RegionPicker page={{ width, height }} region={region} onChange={setRegion} onConfirm={readRegion} />
            )}
          </div>
        )}
      </div>
      {findings.length > 0 && <FindingList findings={findings} pointer={pointer} />}
      <div aria-live="polite">
        {pointed && !region && !isMissing && <Loupe word={pointed} picture={picture} page={{ width, height }} />}
      </div>
      <div class="pane-foot">
        <span>{region ? words.regionHelp : `${width} × ${height}`}</span>
        {pageCount > 1 && !region && (
          <span class="pager">
            <IconButton
              icon="left"
              label={words.previous}
              disabled={pageIndex === 0}
              onClick={() => turnTo(pageIndex - 1)}
            />
            <span aria-live="polite">{words.page(number, pageCount)}</span>
            <IconButton
              icon="right"
              label={words.next}
              disabled={pageIndex === result.pages.length - 1}
              onClick={() => turnTo(pageIndex + 1)}
            />
          </span>
        )}
      </div>
    </section>
  );
}
