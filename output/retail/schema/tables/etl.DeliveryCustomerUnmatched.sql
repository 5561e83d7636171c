CREATE TABLE [etl].[DeliveryCustomerUnmatched] (
    [DeliveryKey] bigint NOT NULL,
    [Customer] nvarchar(20) NULL,
    [CustomerEmail] nvarchar(400) NULL,
    CONSTRAINT [PK_DeliveryCustomerUnmatched] PRIMARY KEY CLUSTERED ([DeliveryKey])
);
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The Customer source keys of the Delivery rows that are on the unknown row, to re-key them later.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'DeliveryCustomerUnmatched';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The fact.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'DeliveryCustomerUnmatched', @level2type = N'COLUMN', @level2name = N'DeliveryKey';
GO
