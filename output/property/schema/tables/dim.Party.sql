CREATE TABLE [dim].[Party] (
    [PartyKey] bigint IDENTITY(1, 1) NOT NULL,
    [PartyId] int NULL,
    [Name] nvarchar(120) NOT NULL,
    [MailingState] varchar(2) NULL,
    [ValidFrom] datetime2(7) NOT NULL,
    [ValidTo] datetime2(7) NOT NULL,
    [IsCurrent] bit NOT NULL,
    [IsInferred] bit NOT NULL,
    [AuditKey] int NOT NULL,
    CONSTRAINT [PK_Party] PRIMARY KEY CLUSTERED ([PartyKey])
);
GO

CREATE UNIQUE NONCLUSTERED INDEX [UX_Party_Version]
    ON [dim].[Party] ([PartyId], [ValidFrom])
    INCLUDE ([ValidTo], [IsInferred])
    WHERE [PartyId] IS NOT NULL;
GO

CREATE UNIQUE NONCLUSTERED INDEX [UX_Party_Current]
    ON [dim].[Party] ([PartyId], [IsCurrent])
    INCLUDE ([IsInferred])
    WHERE [IsCurrent] = 1 AND [PartyId] IS NOT NULL;
GO

CREATE NONCLUSTERED INDEX [IX_Party_OnlyInferred]
    ON [dim].[Party] ([PartyKey])
    WHERE [IsInferred] = 1;
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'People, companies and trusts that are named on deeds.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'Party';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The surrogate key.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'Party', @level2type = N'COLUMN', @level2name = N'PartyKey';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'Where tax bills go. It tells local buyers from absentee ones at the time of a sale.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'Party', @level2type = N'COLUMN', @level2name = N'MailingState';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'When this version came into force, inclusive. The first starts at 0001-01-01.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'Party', @level2type = N'COLUMN', @level2name = N'ValidFrom';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'When this version ended, exclusive. The last ends at 9999-12-31.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'Party', @level2type = N'COLUMN', @level2name = N'ValidTo';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'1 on the last version.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'Party', @level2type = N'COLUMN', @level2name = N'IsCurrent';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'1 while the member is a placeholder that only a fact has named.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'Party', @level2type = N'COLUMN', @level2name = N'IsInferred';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The load that last wrote the row''s values.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'Party', @level2type = N'COLUMN', @level2name = N'AuditKey';
GO
