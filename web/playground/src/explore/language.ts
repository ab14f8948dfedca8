import { CoreWorker } from "../core/worker";
import type { LanguageCalls } from "./protocol";

export const language = new CoreWorker<LanguageCalls>("language");
