CREATE ROLE [WarehouseLoader];
