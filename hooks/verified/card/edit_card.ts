import { v } from "../../messages/verified.ts";
import { addToList, appendToSection, setField } from "../../project/records/edit.ts";
import { oneLine } from "../../project/records/user_text.ts";
import { Refusal } from "../../project/refusal.ts";
import {
  CARD_FORMAT,
  CARD_WORDS,
  type CardField,
  type CardRecord,
  KIT_UNITS,
  type KitUnit,
  renderCheck,
} from "./format.ts";

/** Sets the fields that have a value. */
export function withFields(record: CardRecord, values: Partial<Record<CardField, string | number>>): CardRecord {
  return Object.entries(values).filter(([, value]) => value !== undefined && value !== "")
    .reduce((edited, [name, value]) => setField(edited, name as CardField, `${value}`), record);
}

/** Sets some units of the kit, and first lays out any of the six that the card lacks. */
export function withKit(record: CardRecord, units: Partial<Record<KitUnit, string>>): CardRecord {
  const lacking = KIT_UNITS.filter((unit) => record.field(`kit.${unit}`) === undefined)
    .map((unit) => `- ${CARD_FORMAT.fields.write(`kit.${unit}`)}: ${CARD_WORDS.write("usual")}`);
  const laidOut = lacking.length > 0 ? appendToSection(record, "kit", lacking) : record;
  return withFields(laidOut, Object.fromEntries(KIT_UNITS.map((unit) => [`kit.${unit}`, units[unit]])));
}

export function withChecks(record: CardRecord, commands: readonly string[]): CardRecord {
  const items = commands.map((command) => `- [ ] ${checkCriterion(command)}`);
  if (items.length === 0) return record;
  return record.field("criteria") ? addToList(record, "criteria", items) : appendToSection(record, "criteria", items);
}

/** A command is stored exactly or not at all: joining its lines would change what it does. */
export function checkCriterion(command: string): string {
  if (oneLine(command) !== command.trim()) throw new Refusal("bad-check", v.cards.checkOnOneLine);
  return renderCheck(command.trim());
}
