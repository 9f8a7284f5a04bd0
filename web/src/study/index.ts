/** The views that every kind of round has. */
import "./study.css";
import { addView } from "../core/registry";
import { Journal } from "./Journal";
import { Rows } from "./Rows";

addView({
  id: "rows",
  title: "Rows",
  icon: "M4 5h16v14H4zM4 10h16M4 14.5h16M10 5v14",
  order: 100,
  when: () => true,
  View: Rows,
});
addView({
  id: "journal",
  title: "Journal",
  icon: "M6 4h12v16H6zM9.5 9h5M9.5 13h5",
  order: 110,
  when: () => true,
  View: Journal,
});
