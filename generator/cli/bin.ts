#!/usr/bin/env node
import { enableCompileCache } from "../load/compile-cache.ts";
import { main } from "./main.ts";

enableCompileCache();
process.exitCode = await main(process.argv.slice(2));
