import { identityOf } from '../../resource/id.js';
import { isHolder, isMarked, type Sendable } from './objects.js';
import { outcomeOf, type Outcome } from './outcome.js';
import type { Session } from './session.js';

const DELETE = ['delete', '--ignore-not-found', '--wait=false'];

export async function remove(objects: readonly Sendable[], session: Session): Promise<Outcome[]> {
  const served = [...(await session.served(objects.filter(({ id }) => id.name !== ''))).values()].toReversed();
  const live = await session.live(served);
  const present = served.filter(({ id }) => live.has(identityOf(id)));
  const isOurs = ({ id }: Sendable): boolean => isMarked(live.get(identityOf(id)));
  const holders = present.filter(isHolder);
  await session.change(
    DELETE,
    present.filter((each) => !isHolder(each)),
  );
  await session.change(DELETE, holders.filter(isOurs));
  return [...session.done, ...holders.filter((each) => !isOurs(each)).map(({ id }) => outcomeOf('kept', id))];
}
