import { boardCommand } from "../../commands/board.ts";
import { cardDetails } from "../board/card_details.ts";

export default boardCommand({ details: cardDetails, goals: () => Promise.resolve([]) });
