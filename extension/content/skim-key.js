import { SKIM_KEY } from "../shared/skim.js";

/** Calls back when the reader presses the skim view's shortcut, other than while typing. @param {() => void} toggle */
export function watchSkimKey(toggle) {
  addEventListener("keydown", (event) => {
    const matches = Object.entries(SKIM_KEY.held).every(([name, value]) => Reflect.get(event, name) === value);
    if (!matches || !event.isTrusted || event.repeat || event.defaultPrevented) return;
    const [target] = event.composedPath();
    if (target instanceof Element && target.matches(":read-write")) return;
    event.preventDefault();
    toggle();
  });
}
