// Events go to the caller's Tape (src/yaml/tape.ts), and are never objects.
import { withBody, type Patch } from './patch.js';

const PROPERTIES =
  'if (anchorStart !== -1 || tagStart !== -1) state.events.setProperties(anchorStart, anchorEnd, tagStart, tagEnd);';

export const ONTO_TAPE: readonly Patch[] = [
  [/events: \[\]/g, 'events: options.events', 1],
  withBody('addDocumentEvent', 'state.events.addMark(EVENT_ID.DOCUMENT);'),
  withBody('addPopEvent', 'state.events.addMark(EVENT_ID.POP);'),
  withBody('addSequenceEvent', `state.events.addCollection(EVENT_ID.SEQUENCE, start, style); ${PROPERTIES}`),
  withBody('addMappingEvent', `state.events.addCollection(EVENT_ID.MAPPING, start, style); ${PROPERTIES}`),
  withBody(
    'addScalarEvent',
    `state.events.addScalar(valueStart, valueEnd, style, chomping, indent, fast); ${PROPERTIES}`,
  ),
  withBody('addAliasEvent', 'state.events.addAlias(anchorStart, anchorEnd);'),
  [
    /state\.events\.splice\((\w+\.eventsLength), 0, \{\s*type: EVENT_ID\.MAPPING,([^}]*)\}\);/g,
    (_, index, fields) => `addMappingEvent(state, ${fields.replace(/\w+: /g, '')}); state.events.moveLastTo(${index});`,
    2,
  ],
  [/state\.events\[(\w+\.eventsLength)\]\?\.type/g, 'state.events.typeAt($1)', 2],
  [/const documentEvent = .*\n.*explicitEnd;/g, '', 1],
];
