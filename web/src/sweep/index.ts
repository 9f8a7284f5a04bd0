import "./sweep.css";
import { addRoundKind } from "../core/registry";
import { defaultClasses } from "../core/state";
import { iterationClasses } from "./classes";
import { Main, withSweep } from "./Main";
import { sweep } from "./model";

addRoundKind("sweep", { Main: withSweep(Main), Summary: withSweep(Main) });

defaultClasses.value = () =>
  sweep.value && iterationClasses(sweep.value, sweep.value.current.value);
