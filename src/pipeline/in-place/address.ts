// Between the exact route of a field and its stored address, which survives a reordered list.
import type { Draft } from '../../resource/draft.js';
import type { Address, AddressStep } from '../../history/write-record.js';
import { formatPath } from '../../resource/paths/field-path.js';
import { OpenString, stepInto, type DraftValue } from '../../resource/paths/open-string.js';
import { isOpening, type Opening, type Route } from '../../resource/paths/place.js';
import { isCollection, isList, textOf, type Key } from '../../yaml/value.js';

const ANY: AddressStep = {};

function nameOf(item: DraftValue | undefined): string {
  const name = stepInto(item, 'name');
  return name instanceof OpenString ? '' : textOf(name);
}

/** `mayStore` is asked about each key and name, with the route that leads to it. */
export function addressOf(draft: Draft, route: Route, mayStore: (text: string, route: Route) => boolean): Address {
  return route.map((step, depth): AddressStep => {
    const here = route.slice(0, depth + 1);
    if (isOpening(step)) return { open: step.open };
    if (typeof step === 'string') return depth === 0 || mayStore(step, here) ? step : ANY;
    const name = depth === route.length - 1 ? '' : nameOf(draft.peek(here));
    return name !== '' && mayStore(name, here) ? { name } : ANY;
  });
}

function stepsFrom(holder: DraftValue | undefined, wanted: AddressStep): (Key | Opening)[] {
  if (typeof wanted === 'string') return [wanted];
  if (wanted.open) {
    const open = OpenString.opened(holder, { open: wanted.open });
    return open?.parts.map((_, index) => open.stepTo(index)) ?? [];
  }
  if (holder instanceof OpenString || !isCollection(holder)) return [];
  if (!isList(holder)) return wanted.name === undefined ? Object.keys(holder) : [];
  return [...holder.keys()].filter((index) => wanted.name === undefined || nameOf(holder[index]) === wanted.name);
}

/** The fields that exist at the address, in the order of the text. */
export function routesAt(draft: Draft, address: Address): Route[] {
  return address.reduce<Route[]>(
    (routes, wanted) =>
      routes.flatMap((route) => {
        const holder = draft.peek(route);
        return stepsFrom(holder, wanted).flatMap((step) =>
          stepInto(holder, step) === undefined ? [] : [[...route, step]],
        );
      }),
    [[]],
  );
}

/** Whether the route leads to the address, into what stands there, or to something that holds it. */
export function meets(draft: Draft, route: Route, address: Address): boolean {
  return address.slice(0, route.length).every((wanted, depth) => {
    const step = route[depth]!;
    if (typeof wanted === 'string' || isOpening(step)) {
      return isOpening(step) ? typeof wanted !== 'string' && wanted.open === step.open : wanted === step;
    }
    return !wanted.open && (wanted.name === undefined || nameOf(draft.peek(route.slice(0, depth + 1))) === wanted.name);
  });
}

export function isNameOrNamespace(route: Route): boolean {
  return route[0] === 'metadata' && (route[1] === 'name' || route[1] === 'namespace');
}

/** For messages, as a field path. It ends at the first string. */
export function showAddress(address: Address): string {
  const outer = address.findIndex((step) => typeof step !== 'string' && step.open !== undefined);
  return address
    .slice(0, outer < 0 ? undefined : outer)
    .map((step) =>
      typeof step === 'string' ? formatPath([step]) : step.name === undefined ? '*' : `[name=${step.name}]`,
    )
    .join('.');
}
