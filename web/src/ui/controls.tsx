import type { Signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { Icon } from "./icons";

interface ButtonProps {
  onClick?(event: MouseEvent): void;
  icon?: string;
  /** The tooltip, and the name of a button that has only an icon. */
  label?: string;
  kind?: "plain" | "quiet" | "primary";
  pressed?: boolean;
  disabled?: boolean;
  submit?: boolean;
  children?: ComponentChildren;
}

export function Button({ icon, label, kind, pressed, submit, children, ...rest }: ButtonProps) {
  return (
    <button
      type={submit ? "submit" : "button"}
      class={`button ${kind ?? (children ? "plain" : "quiet")} ${children ? "" : "square"}`}
      title={label}
      aria-label={children ? undefined : label}
      aria-pressed={pressed}
      {...rest}
    >
      {icon && <Icon path={icon} />}
      {children}
    </button>
  );
}

interface ChoiceProps<T> {
  label: string;
  value: T;
  /** Each value with its title. */
  options: readonly (readonly [T, string])[];
  onChange(value: T): void;
}

export function Segmented<T>({ label, value, options, onChange }: ChoiceProps<T>) {
  return (
    <fieldset class="segmented" aria-label={label}>
      {options.map(([each, title]) => (
        <button type="button" aria-pressed={each === value} onClick={() => onChange(each)}>
          {title}
        </button>
      ))}
    </fieldset>
  );
}

/** `bare` keeps the label for screen readers only. */
export function Select<T>(props: ChoiceProps<T> & { bare?: boolean }) {
  const { label, value, options, onChange, bare } = props;
  return (
    <label class="control">
      {!bare && <span>{label}</span>}
      <select
        aria-label={label}
        onChange={(event) => onChange(options[event.currentTarget.selectedIndex][0])}
      >
        {options.map(([each, title]) => (
          <option selected={each === value}>{title}</option>
        ))}
      </select>
    </label>
  );
}

interface SliderProps {
  label: string;
  value: number;
  min: number;
  max: number;
  step?: number;
  /** The value in words, shown after the slider. */
  shown?: string;
  onChange(value: number): void;
}

export function Slider({ label, shown, onChange, ...range }: SliderProps) {
  return (
    <label class="control">
      <span>{label}</span>
      <input
        type="range"
        aria-label={label}
        {...range}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
      />
      {shown !== undefined && <output>{shown}</output>}
    </label>
  );
}

export const Swatch = ({ colour }: { colour: string }) => (
  <span class="swatch" style={{ background: colour }} />
);

/** Says why there is nothing to show, or with `busy` what is being waited for. */
export function Empty({ busy, children }: { busy?: boolean; children?: ComponentChildren }) {
  return (
    <div class="empty" aria-busy={busy}>
      {busy && <span class="spinner" />}
      <p>{children ?? "Loading…"}</p>
    </div>
  );
}

/** Names and values in two aligned columns. */
export function Facts({ rows }: { rows: [ComponentChildren, ComponentChildren][] }) {
  return (
    <dl class="facts">
      {rows.map(([name, value]) => (
        <>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </>
      ))}
    </dl>
  );
}

/** The props that tie a control to a signal. */
export const bound = <T,>(to: Signal<T>) => ({
  value: to.value,
  onChange(value: T) {
    to.value = value;
  },
});

/** The props that tie a text field to a signal. */
export const typed = (to: Signal<string>) => ({
  value: to.value,
  onInput(event: { currentTarget: { value: string } }) {
    to.value = event.currentTarget.value;
  },
});

export function Check(props: { to: Signal<boolean>; disabled?: boolean; children: string }) {
  const { to, disabled, children } = props;
  return (
    <label class={`control ${disabled ? "muted" : ""}`}>
      <input
        type="checkbox"
        checked={to.value}
        disabled={disabled}
        onChange={(event) => (to.value = event.currentTarget.checked)}
      />
      {children}
    </label>
  );
}
