import type { ComponentChildren, VNode } from 'preact';

export function Group({ title, children }: { title: string; children: ComponentChildren }): VNode {
  return (
    <section class="group" aria-label={title}>
      <h2>{title}</h2>
      <div class="rows">{children}</div>
    </section>
  );
}

export function Row({
  title,
  hint,
  children,
}: {
  title: ComponentChildren;
  hint?: string;
  children?: ComponentChildren;
}): VNode {
  return (
    <div class="row">
      <div class="row-text">
        <span class="row-title">{title}</span>
        {hint && <span class="hint">{hint}</span>}
      </div>
      {children}
    </div>
  );
}

export function SwitchRow({
  title,
  checked,
  onChange,
}: {
  title: string;
  checked: boolean;
  onChange(checked: boolean): void;
}): VNode {
  return (
    <label class="row">
      <span class="row-text row-title">{title}</span>
      <input
        type="checkbox"
        role="switch"
        checked={checked}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
    </label>
  );
}

interface SelectProps {
  title: string;
  choices: { value: string; label: string; disabled?: boolean }[];
  value: string;
  onChange(value: string): void;
}

export function SelectRow({ title, choices, value, onChange }: SelectProps): VNode {
  return (
    <Row title={title}>
      <select aria-label={title} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {choices.map(({ label, ...choice }) => (
          <option key={choice.value} {...choice}>
            {label}
          </option>
        ))}
      </select>
    </Row>
  );
}
