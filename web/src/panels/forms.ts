/* The fields and forms of the lobby. */
import { type Child, element } from './dom';

export function field(label: string, type: string, autocomplete: AutoFill): HTMLInputElement {
  const input = Object.assign(element('input'), {
    type,
    placeholder: label,
    autocomplete,
    spellcheck: false,
    required: true,
  });
  input.setAttribute('aria-label', label);
  return input;
}

export function form(verb: string, submit: () => void, ...fields: Child[]): HTMLFormElement {
  const node = element('form', '', ...fields, element('button', 'primary', verb));
  node.addEventListener('submit', (event) => {
    event.preventDefault();
    submit();
  });
  return node;
}

/* A form whose fields are stacked. */
export function narrowForm(verb: string, submit: () => void, ...fields: Child[]): HTMLFormElement {
  return Object.assign(form(verb, submit, ...fields), { className: 'narrow' });
}

/* Two fields. Their form cannot be submitted while they differ. */
export function newPasswordFields(label: string): [HTMLInputElement, HTMLInputElement] {
  const first = field(label, 'password', 'new-password');
  const second = field(`${label} again`, 'password', 'new-password');
  const compare = () =>
    second.setCustomValidity(first.value === second.value ? '' : 'The passwords differ.');
  first.addEventListener('input', compare);
  second.addEventListener('input', compare);
  return [first, second];
}
