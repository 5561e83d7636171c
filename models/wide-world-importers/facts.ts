import { bit, datetime2, decimal, fact, int, nvarchar } from "starsmith";
import { City, Customer, Day, Employee, StockItem, Supplier, TransactionType } from "./dimensions.ts";

const amount = decimal(18, 2);
const stockItem = StockItem.ref({ source: { column: "StockItemID" } });
const onInvoice = (column: string) => ({ source: { table: "Sales.Invoices", column } });
const onOrder = (column: string) => ({ source: { table: "Purchasing.PurchaseOrders", column } });

/** One row for each line of an invoice. An invoice that changes is sent again whole. */
export const Sale = fact("Sale", {
  source: { table: "Sales.InvoiceLines" },
  replaceBy: ["InvoiceID"],
  grain: ["InvoiceLineID"],
  occurredAt: "InvoiceDate",
  partition: { by: "InvoiceDate", every: "year" },
  attributes: {
    InvoiceID: int(),
    InvoiceLineID: int(),
    /** The line's wording on the invoice. */
    Description: nvarchar(100),
    Package: nvarchar(50).source({ table: "Warehouse.PackageTypes", column: "PackageTypeName" }),
    /** Whether the goods had to travel cold. */
    IsChilled: bit().source({ table: "Warehouse.StockItems", column: "IsChillerStock" }),
  },
  references: {
    InvoiceDate: Day.ref(onInvoice("InvoiceDate")),
    DeliveryDate: Day.ref(onInvoice("ConfirmedDeliveryTime")),
    /** Where the goods went, as the place stood on the day of delivery. */
    City: City.ref({ at: "DeliveryDate", source: { table: "Sales.Customers", column: "DeliveryCityID" } }),
    Customer: Customer.ref(onInvoice("CustomerID")),
    BillToCustomer: Customer.ref(onInvoice("BillToCustomerID")),
    StockItem: stockItem,
    Salesperson: Employee.ref(onInvoice("SalespersonPersonID")),
  },
  measures: {
    Quantity: int().required(),
    UnitPrice: amount.required(),
    TaxRate: decimal(18, 3),
    TaxAmount: amount.required(),
    Profit: amount.source({ column: "LineProfit" }),
    TotalExcludingTax: amount.derived("Quantity * UnitPrice"),
    TotalIncludingTax: amount.derived("Quantity * UnitPrice + TaxAmount"),
    DryItems: int().derived("CASE WHEN IsChilled = 1 THEN 0 ELSE Quantity END"),
    ChillerItems: int().derived("CASE WHEN IsChilled = 1 THEN Quantity ELSE 0 END"),
  },
});

/** One row for each line of a purchase order, corrected as the goods come in. */
export const Purchase = fact("Purchase", {
  source: { table: "Purchasing.PurchaseOrderLines" },
  grain: ["PurchaseOrderLineID"],
  occurredAt: "OrderDate",
  changedAt: "LastEditedWhen",
  storage: "rowstore",
  partition: { by: "OrderDate", every: "year" },
  attributes: {
    PurchaseOrderLineID: int(),
    PurchaseOrderID: int(),
    Package: nvarchar(50).source({ table: "Warehouse.PackageTypes", column: "PackageTypeName" }),
    /** 1 once nothing more is expected. */
    IsFinalized: bit().source({ column: "IsOrderLineFinalized" }),
  },
  references: {
    OrderDate: Day.ref(onOrder("OrderDate")),
    Supplier: Supplier.ref(onOrder("SupplierID")),
    StockItem: stockItem,
  },
  measures: {
    /** In buying packages. */
    OrderedOuters: int(),
    /** In selling packages. */
    OrderedQuantity: int(),
    ReceivedOuters: int(),
  },
  indexes: { Order: { columns: ["PurchaseOrderID"] } },
});

/** One row each time that stock comes in or goes out. The source never edits one, and each is sent once. */
export const Movement = fact("Movement", {
  source: { table: "Warehouse.StockItemTransactions" },
  occurredAt: "OccurredAt",
  compression: "archive",
  lean: true,
  attributes: {
    StockItemTransactionID: int().required(),
    OccurredAt: datetime2().source({ column: "TransactionOccurredWhen" }),
    InvoiceID: int(),
    InvoiceLineID: int(),
    PurchaseOrderID: int(),
  },
  references: {
    MovementDate: Day.ref({ from: "OccurredAt" }),
    StockItem: stockItem,
    /** Only on goods that go out. */
    Customer: Customer.ref({ source: { column: "CustomerID" } }),
    /** Only on goods that come in. */
    Supplier: Supplier.ref({ source: { column: "SupplierID" } }),
    TransactionType: TransactionType.ref({ onUnknown: "hold", source: { column: "TransactionTypeID" } }),
  },
  measures: { /** Above zero coming in, below zero going out. */ Quantity: int().required() },
});

/** What is on the shelves now: one row for each stock item, overwritten by each load. */
export const StockHolding = fact("StockHolding", {
  source: { table: "Warehouse.StockItemHoldings" },
  grain: ["StockItem"],
  storage: "rowstore",
  attributes: { BinLocation: nvarchar(20) },
  references: { StockItem: StockItem.ref({ at: "current", source: { column: "StockItemID" } }) },
  measures: {
    QuantityOnHand: int(),
    LastStocktakeQuantity: int(),
    LastCostPrice: amount,
    ReorderLevel: int(),
    TargetStockLevel: int(),
  },
  adopt: {
    sql: `
      SELECT ItemKey AS StockItemKey, BinLocation, QuantityOnHand, LastStocktakeQuantity, LastCostPrice, ReorderLevel, TargetStockLevel
      FROM dbo.OldStockHolding`,
  },
});
