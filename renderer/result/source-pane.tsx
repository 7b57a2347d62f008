import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { type Box, padded } from '../../main/page/box.ts';
import { previewUrl } from '../../main/protocol/ipc.ts';
import type { Overview, ShownPage } from '../../main/protocol/result-view.ts';
import { call } from '../api.ts';
import { Icon, IconButton } from '../controls/icon.tsx';
import { firstRegionOn } from '../regions.ts';
import { useShell } from '../shell.ts';
import { useShortcuts } from '../use-shortcuts.ts';
import { useFetched } from '../use-stored.ts';
import { findingsOn } from './finding-names.ts';
import { FindingList, FindingOutlines, useFindingPointer } from './findings.tsx';
import { Loupe } from './loupe.tsx';
import { propsOfWord } from './marked-text.tsx';
import type { ReadAgain } from './read-again.ts';
import { Sheet } from './sheet.tsx';
import type { Checking, Highlight } from './use-checking.ts';

interface Props {
  result: Overview;
  page: ShownPage;
  highlights: Highlight[];
  checking: Checking;
  region?: Box;
  onRegion(region?: Box): void;
  readAgain: ReadAgain;
  /** The pager. */
  children: ComponentChildren;
}

/** A word's box touches its ink, and a mark drawn on it would hide what is in doubt. */
const around = (box: Box): Box => padded(box, Math.min(box.width, box.height) / 4);

export function SourcePane({
  result,
  page,
  highlights,
  checking,
  region,
  onRegion,
  readAgain,
  children,
}: Props): VNode {
  const {
    words: { result: words, common, copy, findings: findingWords },
    report,
  } = useShell();
  const [isEnlarged, setEnlarged] = useState(false);
  const [missingPage, setMissingPage] = useState<number>();
  const { index, number, width = 1, height = 1 } = page;
  const { id, pageCount = 1 } = result;
  const isMissing = missingPage === number;
  const findings = findingsOn(page.findings, findingWords);
  const pointer = useFindingPointer(number);
  const picked = useFetched(
    async () => region && call('placeWords', { id, page: index, box: region }),
    [region],
  )?.value;

  const readRegion = (): void => readAgain({ region, pages: pageCount > 1 ? String(number) : undefined });
  function copyWords(box: Box): void {
    report(
      call('copyWords', { id, page: index, box }).then(() => onRegion(undefined)),
      common.copied,
    );
  }
  useShortcuts({ c: region && (() => copyWords(region)) });

  return (
    <section class="pane source-pane" aria-label={words.source}>
      <div class="pane-bar">
        <h2>{words.source}</h2>
        <button
          class="button plain"
          title={words.selectRegion}
          aria-label={words.selectRegion}
          disabled={isMissing}
          onClick={() => onRegion(firstRegionOn({ width, height }))}
        >
          <Icon name="region" />
          <span class="if-roomy">{words.selectRegion}</span>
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
          <Sheet
            picture={previewUrl(id, page, 'page')}
            name={result.title}
            page={{ width, height }}
            isEnlarged={isEnlarged}
            onMissing={() => setMissingPage(number)}
            region={region}
            onRegion={onRegion}
            onConfirm={readRegion}
          >
            {result.region && !region && <rect class="region-read" {...result.region} />}
            {!region && <FindingOutlines findings={findings} pointer={pointer} />}
            {region && picked?.map((box, place) => <rect key={place} class="picked" {...padded(box, 1)} />)}
            {highlights.map(({ source, word, class: classes }) =>
              (source?.page === index ? source.boxes : []).map((box, place) => (
                <rect key={place} rx={3} class={classes} {...around(box)} {...propsOfWord(word, checking)} />
              )),
            )}
          </Sheet>
        )}
      </div>
      {findings.length > 0 && (
        <FindingList
          findings={findings}
          pointer={pointer}
          onCopyChart={(chart) => report(call('copyChart', { id, page: index, chart }), common.copied)}
        />
      )}
      {checking.hovered && !checking.chosen && !region && <Loupe id={id} page={page} word={checking.hovered} />}
      {region ? (
        <div class="pane-foot picking">
          <span class="wide">{words.regionHelp}</span>
          <button class="button primary" onClick={() => copyWords(region)}>
            {copy.words}
          </button>
          <button class="button" onClick={readRegion}>
            {words.readRegion}
          </button>
          <IconButton icon="close" label={common.cancel} onClick={() => onRegion(undefined)} />
        </div>
      ) : (
        <div class="pane-foot">
          <span class={pageCount > 1 ? 'if-roomy' : undefined}>{`${width} × ${height}`}</span>
          {children}
        </div>
      )}
    </section>
  );
}
