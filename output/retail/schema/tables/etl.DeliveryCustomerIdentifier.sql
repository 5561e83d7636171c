CREATE TABLE [etl].[DeliveryCustomerIdentifier] (
    [DeliveryKey] bigint NOT NULL,
    [_Rule] tinyint NOT NULL,
    [_Value] nvarchar(400) NOT NULL,
    CONSTRAINT [PK_DeliveryCustomerIdentifier] PRIMARY KEY CLUSTERED ([DeliveryKey], [_Rule])
);
GO

CREATE NONCLUSTERED INDEX [IX_DeliveryCustomerIdentifier_Value]
    ON [etl].[DeliveryCustomerIdentifier] ([_Rule], [_Value]);
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The normalised identifiers that were tried for the Delivery rows whose Customer was not found by its natural key. Rule 0 marks a row that is due to be matched again.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'DeliveryCustomerIdentifier';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The fact.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'DeliveryCustomerIdentifier', @level2type = N'COLUMN', @level2name = N'DeliveryKey';
GO
