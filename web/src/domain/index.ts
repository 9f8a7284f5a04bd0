/** The views of the rows in their own domain. Each appears when the dataset has its roles. */
import "./domain.css";
import { addView } from "../core/registry";
import { CubeView } from "./cube/CubeView";
import { EmbeddingView, sourcesOf } from "./embedding/EmbeddingView";
import { hasPlaces } from "./map/geography";
import { MapView } from "./map/MapView";
import { hasProfiles, ProfilesView } from "./profiles/ProfilesView";
import { TimeView } from "./time/TimeView";
import { WordsView } from "./words/WordsView";

addView({
  id: "map",
  title: "Map",
  icon: "M9 5 3.5 7v12L9 17l6 2 5.5-2V5L15 7zM9 5v12M15 7v12",
  order: 50,
  when: hasPlaces,
  View: MapView,
});
addView({
  id: "cube",
  title: "Cube",
  icon: "M12 3 4 7v10l8 4 8-4V7zM4 7l8 4 8-4M12 11v10",
  order: 51,
  when: (round) => hasPlaces(round) && round.roles.time !== null,
  View: CubeView,
});
addView({
  id: "embedding",
  title: "Embedding",
  icon: "M7 5a2 2 0 1 0 0 4 2 2 0 0 0 0-4M17 6a3 3 0 1 0 0 6 3 3 0 0 0 0-6M9.5 14a3 3 0 1 0 0 6 3 3 0 0 0 0-6M17.5 17.5h.1",
  order: 52,
  when: (round) => sourcesOf(round).length > 0,
  View: EmbeddingView,
});
addView({
  id: "profiles",
  title: "Profiles",
  icon: "M4 4v16M12 4v16M20 4v16M4 8l8 8 8-6M4 15l8-7 8 8",
  order: 53,
  when: hasProfiles,
  View: ProfilesView,
});
addView({
  id: "words",
  title: "Words",
  icon: "M3 18 8 6l5 12M4.7 14h6.6M21 12v6M21 15a3 3 0 1 0-6 0 3 3 0 0 0 6 0",
  order: 54,
  when: (round) => round.roles.text.length > 0 && round.steps > 0,
  View: WordsView,
});
addView({
  id: "time",
  title: "Time",
  icon: "M4 4v16h16M4 15c5 0 5-4 8-4s4 3 8 2M4 10c5 0 5-4 8-4s4 2 8 0",
  order: 55,
  when: (round) => round.roles.time !== null && round.steps > 0,
  View: TimeView,
});
