CREATE TABLE [stg].[Store] (
    [StoreCode] char(4) NULL,
    [Name] nvarchar(60) NULL,
    [Region] nvarchar(30) NULL,
    [OpeningDate] date NULL
);
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'Rows for the next load of Store.',
    @level0type = N'SCHEMA', @level0name = N'stg', @level1type = N'TABLE', @level1name = N'Store';
GO
