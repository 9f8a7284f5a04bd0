import type { Signal } from "@preact/signals";
import type { Group } from "../types";
import { type Band, bandPath } from "./bands";
import type { Scene } from "./scene";

/** What is hovered or picked, on a layer of its own so that nothing else is drawn again. */
export function Highlights({ scene, band }: { scene: Scene; band: Signal<Band | undefined> }) {
  const { sweep } = scene;
  const outline = (group: Group | null, kind: string) => {
    const x = group && scene.xOf.value.get(group.at);
    const node = group && scene.columns.value.byIteration.get(group.at)?.nodeOf.get(group);
    if (!x || !node) return null;
    const width = (scene.nodeWidth.value || node.height) + 3;
    const rx = scene.nodeWidth.value ? 2 : width;
    return (
      <rect
        class={kind}
        x={x - width / 2}
        y={node.y - 1.5}
        width={width}
        height={node.height + 3}
        rx={rx}
      />
    );
  };
  const [hovered, archetype] = [sweep.hoveredGroup.value, sweep.hoveredArchetype.value];
  const touches = ({ flow }: Band) => flow?.from === hovered || flow?.to === hovered;
  const kin = sweep.pool.filter(
    (group) => archetype !== null && sweep.level.value?.labels[group.pooled] === archetype,
  );
  return (
    <svg class="overlay" width={scene.width} height={scene.height} aria-hidden="true">
      {hovered &&
        scene.bands.value
          .filter(touches)
          .map((each) => (
            <path d={bandPath(each)} fill={sweep.colourOf.value(hovered)} opacity={0.6} />
          ))}
      {band.value && <path class="hovered-band" d={bandPath(band.value)} />}
      {[hovered, ...kin].map((group) => outline(group, "hovered"))}
      {[sweep.picked.value, ...sweep.marked.value].map((group) => outline(group, "picked"))}
    </svg>
  );
}
