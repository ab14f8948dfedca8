import { CoreWorker } from "../core/worker";
import type { JudgeCalls } from "./protocol";

/** For the quick calls. Each judging has a worker of its own, so that it can be stopped. */
export const core = new CoreWorker<Omit<JudgeCalls, "judge">>("judge");
