// Four stars after Microsoft's WideWorldImportersDW sample (github.com/microsoft/sql-server-samples, MIT licence).
import { warehouse } from "starsmith";
import { City, Customer, Day, Employee, StockItem, Supplier, TransactionType } from "./dimensions.ts";
import { Movement, Purchase, Sale, StockHolding } from "./facts.ts";

/** Sales, purchases and stock of a wholesaler of novelty goods, after Microsoft's WideWorldImportersDW sample. */
export default warehouse({
  name: "WideWorldImporters",
  source: { system: "WideWorldImporters" },
  merge: false,
  schemas: { stg: "Staging", dim: "Dimension", fact: "Fact", held: "Held", etl: "Integration" },
  roles: { reader: "Analyst" },
  lockTimeoutSeconds: 600,
  tables: [Day, City, Customer, Employee, StockItem, Supplier, TransactionType, Sale, Purchase, Movement, StockHolding],
});
