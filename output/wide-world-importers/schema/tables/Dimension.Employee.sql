CREATE TABLE [Dimension].[Employee] (
    [EmployeeKey] smallint NOT NULL,
    [PersonID] int NULL,
    [Name] nvarchar(50) NOT NULL,
    [PreferredName] nvarchar(50) NULL,
    [IsSalesperson] bit NULL,
    [Photo] varbinary(max) NULL,
    [ValidFrom] datetime2(7) NOT NULL,
    [ValidTo] datetime2(7) NOT NULL,
    [IsCurrent] bit NOT NULL,
    [IsInferred] bit NOT NULL,
    [AuditKey] int NOT NULL,
    CONSTRAINT [PK_Employee] PRIMARY KEY CLUSTERED ([EmployeeKey])
);
GO

CREATE UNIQUE NONCLUSTERED INDEX [UX_Employee_Version]
    ON [Dimension].[Employee] ([PersonID], [ValidFrom])
    INCLUDE ([ValidTo], [IsInferred])
    WHERE [PersonID] IS NOT NULL;
GO

CREATE UNIQUE NONCLUSTERED INDEX [UX_Employee_Current]
    ON [Dimension].[Employee] ([PersonID], [IsCurrent])
    INCLUDE ([IsInferred])
    WHERE [IsCurrent] = 1 AND [PersonID] IS NOT NULL;
GO

CREATE NONCLUSTERED INDEX [IX_Employee_OnlyInferred]
    ON [Dimension].[Employee] ([EmployeeKey])
    WHERE [IsInferred] = 1;
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'Our own staff.',
    @level0type = N'SCHEMA', @level0name = N'Dimension', @level1type = N'TABLE', @level1name = N'Employee';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The surrogate key.',
    @level0type = N'SCHEMA', @level0name = N'Dimension', @level1type = N'TABLE', @level1name = N'Employee', @level2type = N'COLUMN', @level2name = N'EmployeeKey';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'A new picture is no reason for a new version.',
    @level0type = N'SCHEMA', @level0name = N'Dimension', @level1type = N'TABLE', @level1name = N'Employee', @level2type = N'COLUMN', @level2name = N'Photo';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'When this version came into force, inclusive. The first starts at 0001-01-01.',
    @level0type = N'SCHEMA', @level0name = N'Dimension', @level1type = N'TABLE', @level1name = N'Employee', @level2type = N'COLUMN', @level2name = N'ValidFrom';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'When this version ended, exclusive. The last ends at 9999-12-31.',
    @level0type = N'SCHEMA', @level0name = N'Dimension', @level1type = N'TABLE', @level1name = N'Employee', @level2type = N'COLUMN', @level2name = N'ValidTo';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'1 on the last version.',
    @level0type = N'SCHEMA', @level0name = N'Dimension', @level1type = N'TABLE', @level1name = N'Employee', @level2type = N'COLUMN', @level2name = N'IsCurrent';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'1 while the member is a placeholder that only a fact has named.',
    @level0type = N'SCHEMA', @level0name = N'Dimension', @level1type = N'TABLE', @level1name = N'Employee', @level2type = N'COLUMN', @level2name = N'IsInferred';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The load that last wrote the row''s values.',
    @level0type = N'SCHEMA', @level0name = N'Dimension', @level1type = N'TABLE', @level1name = N'Employee', @level2type = N'COLUMN', @level2name = N'AuditKey';
GO
