import { causes } from "./causes.js";
import { coach } from "./coach.js";
import { rules } from "./rules.js";
import { study } from "./study.js";
import { table } from "./table.js";

export const en = { ...table, ...study, causes, coach, rules };
