import { catalog } from "../../lib/language.ts";
import { tfw } from "../command_line.ts";
import { HOLDS_SHOWN } from "../phrases.ts";

export const heldMessages = catalog("held", {
  held: (holds: readonly { id: string; question: string }[]): string =>
    [
      "Запись отложена: нужно согласие человека. Спросите его и дождитесь ответа, сами не решайте.",
      ...holds.slice(0, HOLDS_SHOWN).map(({ id, question }) =>
        `${question}\nЕсли он согласен: ${tfw`allow ${id} --reason "<его ответ>"`}`
      ),
      "После этого повторите ту же запись без изменений. Если он против, обойдитесь без неё.",
    ].join("\n"),
  noSuchHold: "Такого ID у отложенной записи быть не может. Скопируйте его целиком из сообщения об отказе.",
  consentTitle: "Согласие на запись",
  consent: (id: string, reason: string): string => `Человек разрешил отложенную запись ${id}. Причина: ${reason}`,
});
