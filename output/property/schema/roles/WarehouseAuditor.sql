CREATE ROLE [WarehouseAuditor];
