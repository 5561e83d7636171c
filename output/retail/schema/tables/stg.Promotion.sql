CREATE TABLE [stg].[Promotion] (
    [Code] varchar(10) NULL,
    [Title] nvarchar(60) NULL
);
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'Rows for the next load of Promotion.',
    @level0type = N'SCHEMA', @level0name = N'stg', @level1type = N'TABLE', @level1name = N'Promotion';
GO
