// Made-up secrets, assembled at run time so that no scanner flags the repository.
import { createHash } from "node:crypto";

const LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

function noise(seed: string, length: number) {
  const bytes = createHash("shake256", { outputLength: length }).update(seed).digest();
  return Array.from(bytes, (byte) => LETTERS[byte % LETTERS.length]).join("");
}

const base64 = (value: object) => btoa(JSON.stringify(value)).replaceAll("=", "");
const block = (kind: string) =>
  `-----BEGIN ${kind}-----\nMII${noise(kind, 61)}\n${noise(`${kind}2`, 64)}\n-----END ${kind}-----`;

export const SECRETS = {
  github: ["github", "pat", noise("a", 22), noise("b", 59)].join("_"),
  gitlab: ["glpat", noise("c", 20)].join("-"),
  google: ["AI", "za", noise("d", 35)].join(""),
  stripe: ["sk", "live", noise("e", 24)].join("_"),
  telegram: ["7204918365", `AA${noise("f", 33)}`].join(":"),
  yandex: ["y0", `AgAAAA${noise("g", 49)}`].join("_"),
  jwt: [base64({ alg: "HS256", typ: "JWT" }), base64({ sub: "1049" }), noise("h", 43)].join("."),
  pem: block(["RSA PRIVATE", "KEY"].join(" ")),
  pgp: block(["PGP PRIVATE", "KEY BLOCK"].join(" ")),
  opaque: noise("i", 32),
  password: `${noise("j", 9)}7!`,
};

/** The names of the secrets of which a recognisable piece is in the text. */
export function leaksIn(text: string) {
  const piece = (secret: string) => (secret.split("\n")[1] ?? secret).slice(-10);
  return Object.entries(SECRETS).filter(([, secret]) => text.includes(piece(secret))).map(([name]) => name);
}
