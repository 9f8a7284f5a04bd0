/** The form for the next round. Its fields come from the methods' own declarations. */

import { type Signal, useSignal } from "@preact/signals";
import type { Parameter } from "#answers";
import { answer, type Given } from "../../core/answers";
import { counted } from "../../core/format";
import { startJob } from "../../core/jobs";
import { round, selectedCount, selection } from "../../core/state";
import { Button, Check, Empty, Select } from "../../ui/controls";
import { closeDialog, Form, showDialog } from "../../ui/Dialog";
import { sweep as current, type Sweep } from "../model";
import { asFields, type Fields, proposedRound, sameRound } from "./fields";

interface Start {
  method?: string;
  options?: Record<string, unknown>;
  /** What a finding of the data check would take out. */
  without?: {
    remove?: string[];
    exclude?: string[];
    drop_duplicates?: boolean;
    missing?: string[];
  };
}

type Choices = [value: string, title: string][];

const SCALES: Choices = [
  ["", "As in this round"],
  ["auto", "What fits each column"],
  ["standard", "Standardised"],
  ["log", "Log, for amounts"],
  ["robust", "Robust to outliers"],
  ["none", "As they are"],
];
const METRICS: Choices = [
  ["", "As in this round"],
  ["euclidean", "Euclidean"],
  ["manhattan", "Manhattan"],
  ["cosine", "Cosine"],
  ["correlation", "Correlation"],
  ["jaccard", "Jaccard, for baskets"],
];
const CORRECTIONS: Choices = [
  ["", "As in this round"],
  ["harmony", "Corrected by Harmony"],
  ["none", "Not corrected"],
];

export const openNewSweep = (sweep: Sweep, start: Start) =>
  showDialog("New round", <SweepForm sweep={sweep} start={start} />);

export const NewSweep = () => <SweepForm sweep={current.value} start={{}} />;

function firstFields(sweep: Sweep | undefined, { options, without }: Start): Fields {
  if (options) return asFields(options);
  const fields = sweep ? sameRound(sweep) : {};
  if (without?.remove)
    fields.remove = [fields.remove, ...without.remove].filter(Boolean).join("\n");
  return fields;
}

function SweepForm({ sweep, start }: { sweep?: Sweep; start: Start }) {
  const methods = answer("methods");
  const name = useSignal(start.method ?? sweep?.data.method ?? "kmeans");
  const fields = useSignal(firstFields(sweep, start));
  const [scale, metric] = [useSignal(""), useSignal("")];
  const onlySelected = useSignal(false);
  const method = methods?.find((each) => each.name === name.value);
  if (!methods || !method) return <Empty busy />;
  const { exclude, drop_duplicates, missing } = start.without ?? {};
  const run = () => {
    const options = method.parameters
      .filter(({ name }) => fields.value[name]?.trim())
      .map(({ name, kind }) => {
        const text = fields.value[name];
        return [
          name,
          kind === "texts" ? text.split("\n").filter((line) => line.trim()) : text.trim(),
        ];
      });
    return startJob("start_sweep", {
      ...{ round: round.value?.number, method: method.name, exclude, drop_duplicates, missing },
      ...{ scale: scale.value || null, metric: metric.value || null },
      correct: (fields.value.correct || null) as Given<"start_sweep">["correct"],
      options: Object.fromEntries(options),
      rows: onlySelected.value ? selection.value : null,
    }).then(closeDialog);
  };
  const isMain = ({ name, varies }: Parameter) => varies || name === "remove";
  const inputs = (parameters: Parameter[]) => (
    <div class="fields">
      {parameters.map((parameter) => (
        <Field key={parameter.name} parameter={parameter} fields={fields} />
      ))}
    </div>
  );
  const proposed = sweep?.verdict.value?.summary.next_round;
  return (
    <Form action="Start the round" onSubmit={run}>
      <div class="row">
        <Select
          label="Method"
          value={method.name}
          options={methods.map((each) => [each.name, each.title] as const)}
          onChange={(chosen) => {
            name.value = chosen;
            const { correct } = fields.value;
            fields.value = {
              ...(chosen === sweep?.data.method && sameRound(sweep)),
              ...(correct && { correct }),
            };
          }}
        />
        {proposed && (
          <Button
            onClick={() => {
              name.value = proposed.method;
              fields.value = proposedRound(sweep, proposed);
            }}
          >
            Sweep {proposed.parameter}, as the verdict suggests
          </Button>
        )}
      </div>
      <small>
        Give one parameter a range, such as 3:50 or 25:500:25, or a list, such as 3,5,8. With none,
        a range is chosen from the data.
      </small>
      {inputs(method.parameters.filter(isMain))}
      {!method.parameters.every(isMain) && (
        <details>
          <summary>More parameters</summary>
          {inputs(method.parameters.filter((each) => !isMain(each)))}
        </details>
      )}
      {round.value?.basis !== "none" && (
        <div class="row">
          <Select
            label="Scale"
            value={scale.value}
            options={SCALES}
            onChange={(chosen) => {
              scale.value = chosen;
            }}
          />
          <Select
            label="Distance"
            value={metric.value}
            options={METRICS}
            onChange={(chosen) => {
              metric.value = chosen;
            }}
          />
          {(round.value?.roles.batch || "correct" in fields.value) && (
            <Select
              label="Batches"
              value={fields.value.correct ?? ""}
              options={CORRECTIONS}
              onChange={(correct) => {
                fields.value = { ...fields.value, correct };
              }}
            />
          )}
        </div>
      )}
      <Check to={onlySelected} disabled={!selection.value}>
        {selection.value
          ? `Only the ${counted(selectedCount.value, "selected row")}`
          : "Only the selected rows (none is selected)"}
      </Check>
      {exclude && <p>These columns are no longer features: {exclude.join(", ")}.</p>}
      {missing && <p>These values count as missing: {missing.join(", ")}.</p>}
      {drop_duplicates && <p>Rows that repeat an earlier one are left out.</p>}
    </Form>
  );
}

function Field({ parameter, fields }: { parameter: Parameter; fields: Signal<Fields> }) {
  const { name, kind, meaning, choices } = parameter;
  const input = {
    "aria-label": name,
    value: fields.value[name] ?? "",
    onInput(event: { currentTarget: { value: string } }) {
      fields.value = { ...fields.value, [name]: event.currentTarget.value };
    },
  };
  const usual = `${parameter.default ?? "automatic"}`;
  const menu = kind === "bool" ? ["true", "false"] : choices;
  return (
    <div class="field">
      <b>{name}</b>
      {kind === "texts" && <textarea rows={2} placeholder="One on each line" {...input} />}
      {menu.length > 0 && (
        <select {...input}>
          <option value="">default ({usual})</option>
          {menu.map((choice) => (
            <option value={choice}>{choice}</option>
          ))}
        </select>
      )}
      {kind !== "texts" && !menu.length && <input type="text" placeholder={usual} {...input} />}
      <small>{meaning}</small>
    </div>
  );
}
