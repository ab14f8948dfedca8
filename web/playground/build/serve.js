import { serve } from "./server.js";

const { url } = await serve(Number(process.env.PORT ?? 8000));
console.log(`The playground is at ${url}`);
