import { boardCommand } from "../../commands/board.ts";
import { boardGoals } from "../board/board_goals.ts";
import { cardDetails } from "../board/card_details.ts";

export default boardCommand({ details: cardDetails, goals: boardGoals });
