import { answer } from "../../core/answers";
import { counted } from "../../core/format";
import { perRound, round, rounds } from "../../core/state";
import type { RoundInfo } from "../../core/types";
import { Chart } from "../../ui/Chart";
import { Empty, Select } from "../../ui/controls";
import { Panel } from "../../ui/Panel";
import { BesideControl, Caption, Panes } from "../Beside";
import { Coverage } from "../Coverage";
import { type Camera, withRoom } from "../plane/frame";
import { selectClassOf } from "../RowTip";
import { ColourBy, chosenShading } from "./ColourBy";
import { MapCheck, mapCheckOf } from "./MapCheck";
import { drawnOf, MapControls, RowMap } from "./RowMap";

/** The number of a tuning round, or the key of an embedding that came with the data. */
type Source = number | string;

const chosenSource = perRound<Source | null>(null);
const mapCamera = perRound<Camera | null>(null);

const HINT =
  "A map of the rows themselves. Nearness within an island means something; the sizes of islands " +
  "and the gaps between them often do not. Drag to pan, scroll to zoom, shift and drag to select.";

/** The study's other tunings, latest first, then the data's own maps. */
export function sourcesOf({ number, embeddings }: RoundInfo): Source[] {
  const tunings = rounds.value.filter(
    (each) => each.kind === "tuning" && each.steps && each.number !== number,
  );
  return [...tunings.map((each) => each.number).reverse(), ...embeddings];
}

const titleOf = (source: Source) =>
  typeof source === "number" ? `Tuned in round ${source}` : source;

export function EmbeddingView() {
  const current = round.value as RoundInfo;
  const [sources, chosen, camera] = [sourcesOf(current), chosenSource(), mapCamera()];
  const source = chosen.value ?? sources[0];
  const coordinates = answer("row_map", { round: current.number, source });
  const points = coordinates && drawnOf(coordinates, current.rows);
  const missing = points?.x.reduce((sum, x) => sum + Number(Number.isNaN(x)), 0) ?? 0;
  const shading = chosenShading();
  const checked = points && current.kind === "sweep" && typeof source === "number";
  const check = checked && mapCheckOf(current, source);
  const tools = (
    <>
      {sources.length > 1 && (
        <Select
          bare
          label="Embedding"
          value={source}
          options={sources.map((each) => [each, titleOf(each)] as const)}
          onChange={(next) => {
            chosen.value = next;
            camera.value = null;
          }}
        />
      )}
      <ColourBy />
      {!shading && <BesideControl />}
      <MapControls dimensions={(coordinates?.length ?? 0) / current.rows} />
    </>
  );
  const footer = (
    <>
      <Coverage rows={current.rows} />
      {missing > 0 && <span>{counted(missing, "row")} not on this map</span>}
      <span class="credit">
        {typeof source === "number" ? titleOf(source) : `${source}, from the data`}
      </span>
    </>
  );
  return (
    <Panel legend={!shading} title="Embedding" hint={HINT} tools={tools} footer={footer}>
      {!points && <Empty busy />}
      {missing === current.rows && <Empty>That map has none of this round's rows.</Empty>}
      {points && missing < current.rows && (
        <Panes single={Boolean(shading)}>
          {(column, caption) => (
            <Chart label={`Embedding coloured by ${shading?.title ?? column?.title ?? "nothing"}`}>
              {(size) => (
                <RowMap
                  {...{ size, points, camera, column, shading }}
                  home={withRoom(points.bounds)}
                  onPick={(row) => selectClassOf(column, row)}
                >
                  {() => <Caption>{caption}</Caption>}
                </RowMap>
              )}
            </Chart>
          )}
        </Panes>
      )}
      {check && <MapCheck check={check} of={current} />}
    </Panel>
  );
}
