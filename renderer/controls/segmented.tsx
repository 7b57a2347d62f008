import type { VNode } from 'preact';
import { useId } from 'preact/hooks';

interface Props<Value extends string> {
  label: string;
  /** What each value is called, in the order shown. */
  choices: Record<Value, string>;
  value: Value;
  onChange(value: Value): void;
}

export function Segmented<Value extends string>({ label, choices, value, onChange }: Props<Value>): VNode {
  const group = useId();
  return (
    <div class="segmented" role="radiogroup" aria-label={label}>
      {(Object.keys(choices) as Value[]).map((choice) => (
        <label key={choice}>
          <input type="radio" name={group} checked={choice === value} onChange={() => onChange(choice)} />
          {choices[choice]}
        </label>
      ))}
    </div>
  );
}
