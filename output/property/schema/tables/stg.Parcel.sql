CREATE TABLE [stg].[Parcel] (
    [ParcelNumber] varchar(16) NULL,
    [Zoning] nvarchar(20) NULL
);
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'Rows for the next load of Parcel.',
    @level0type = N'SCHEMA', @level0name = N'stg', @level1type = N'TABLE', @level1name = N'Parcel';
GO
