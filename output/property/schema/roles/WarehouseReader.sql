CREATE ROLE [WarehouseReader];
