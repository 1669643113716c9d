// A leap's run-up goes to the brink, as the server measures it, until the user types another.

/** What was last filled in for each form. @type {WeakMap<Draft, number | undefined>} */
const filled = new WeakMap();

/**
 * Whether the command that got this verdict should take the run-up in its preview.
 * @param {Draft | null} draft @param {Json} command @param {Verdict | null} verdict
 */
export function wantsRunUp(draft, command, verdict) {
  const untouched = draft?.type === "leap" && draft.values.run_up === filled.get(draft);
  return untouched && verdict !== null && verdict.preview?.run_up !== command.run_up;
}

/** @param {Draft} draft @param {Verdict | null} verdict */
export function takeRunUp(draft, verdict) {
  draft.values.run_up = verdict?.preview?.run_up;
  filled.set(draft, draft.values.run_up);
}
