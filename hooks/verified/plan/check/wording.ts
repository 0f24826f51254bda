/* What code can see in an instruction, in Russian and English. These lists approximate; the plan's reviewer judges the rest. */

function words(alternatives: string): RegExp {
  return new RegExp(`(?<![\\p{L}\\d_./-])(?:${alternatives})(?![\\p{L}\\d_/-])`, "iu");
}

export const SECOND_ACTION = words(
  "затем|потом|после (?:этого|чего)|а также|then|afterwards|and also|" +
    "(?:и|and) (?:созда|добав|удал|запус|запи|замен|измен|обнов|перенес|отправ)\\p{L}*(?:ть|ти|й|йте|ите|[иь])|" +
    "and (?:create|add|delete|remove|run|write|replace|update|move|send)",
);

export const OTHER_STEP = words(
  "(?:предыдущ|прошл|следующ)\\p{L}+ шаг\\p{L}*|как (?:выше|раньше|ранее)|аналогично|то же самое|шаг[аеу]? \\d+|" +
    "(?:previous|last|next|earlier) step|as (?:above|before)|likewise|step \\d+|AS-\\d+",
);

export const HEDGE = words(
  "возможно|наверное|может быть|при необходимости|если (?:нужно|надо|получится)|по возможности|и т\\. ?[дп]\\.?|" +
    "как-нибудь|maybe|perhaps|if (?:needed|necessary|possible)|as appropriate|etc\\.?|somehow",
);

export const VAGUE_VERB = words(
  "(?:улучш|настро|оптимизир|доработ|проработ|усовершенств|налад|поправ)(?:ить|овать|ать|ь|ьте|и|ите|й|йте|уй|уйте|ай|айте)|" +
    "разобраться|привести в порядок|improve|optimi[sz]e|enhance|configure|tweak|polish|clean up|set up|handle|deal with",
);

export const OUTSIDE_KNOWLEDGE = words(
  "см\\.|смотри|как (?:обсуждали|договорились|принято|обычно)|из (?:чата|переписки)|" +
    "see (?:the )?(?:docs|documentation|above|chat)|as (?:discussed|agreed|usual)",
);

export const FILE_OR_ADDRESS =
  /https?:\/\/[^\s»")]+|[\p{L}\d_$./-]+\.(?:md|txt|csv|tsv|json|ya?ml|toml|ini|xml|html?|docx?|xlsx?|pdf|py|ts|sh|ps1|sql)(?![\p{L}\d])/giu;

/** In a path or a command. A redirection such as `<in >out` has a space before its `>`. */
export const PLACEHOLDER = /<\p{L}(?:[\p{L}\d_ -]*[\p{L}\d])?>|\{\{[\p{L}\d_ -]+\}\}|^(?:TODO|TBD|\.\.\.|…)$/u;

/** Quoted words are the user's text, and say nothing about the step. */
export function unquoted(text: string): string {
  return text.replace(/«[^»]*»|"[^"]*"|`[^`]*`|(?<![\p{L}\d])'[^']*'/gu, "Q");
}
