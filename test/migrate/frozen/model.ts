import { bridge, calendar, datetime2, decimal, dimension, fact, int, nvarchar, warehouse } from "starsmith";

const Day = calendar("Day", { from: "2024-01-01", to: "2024-03-31" });

const Customer = dimension("Customer", {
  naturalKey: { Id: int() },
  changedAt: "At",
  deletes: "flagged",
  attributes: { Name: nvarchar(20).required(), City: nvarchar(20).scd(2) },
});

const Team = bridge("Team", { member: Customer.ref(), weight: "share" });

const Sale = fact("Sale", {
  grain: ["No"],
  occurredAt: "SoldAt",
  attributes: { No: int(), SoldAt: datetime2() },
  references: { Day: Day.ref(), Customer: Customer.ref({ onUnknown: "unknown" }), Team: Team.ref() },
  measures: { Amount: decimal(19, 4) },
});

export default warehouse({ name: "Frozen", tables: [Day, Customer, Team, Sale] });
