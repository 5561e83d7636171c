CREATE TABLE [dim].[Employee] (
    [EmployeeKey] int IDENTITY(1, 1) NOT NULL,
    [StaffNumber] int NULL,
    [Name] nvarchar(100) NOT NULL,
    [JobTitle] nvarchar(40) NULL,
    [Manager] int NULL,
    [ManagerKey] int NOT NULL,
    [ValidFrom] datetime2(7) NOT NULL,
    [ValidTo] datetime2(7) NOT NULL,
    [IsCurrent] bit NOT NULL,
    [IsInferred] bit NOT NULL,
    [AuditKey] int NOT NULL,
    CONSTRAINT [PK_Employee] PRIMARY KEY CLUSTERED ([EmployeeKey])
);
GO

CREATE UNIQUE NONCLUSTERED INDEX [UX_Employee_Version]
    ON [dim].[Employee] ([StaffNumber], [ValidFrom])
    INCLUDE ([ValidTo], [IsInferred])
    WHERE [StaffNumber] IS NOT NULL;
GO

CREATE UNIQUE NONCLUSTERED INDEX [UX_Employee_Current]
    ON [dim].[Employee] ([StaffNumber], [IsCurrent])
    INCLUDE ([IsInferred])
    WHERE [IsCurrent] = 1 AND [StaffNumber] IS NOT NULL;
GO

CREATE NONCLUSTERED INDEX [IX_Employee_ManagerKey]
    ON [dim].[Employee] ([ManagerKey]);
GO

CREATE NONCLUSTERED INDEX [IX_Employee_ManagerSource]
    ON [dim].[Employee] ([Manager]);
GO

CREATE NONCLUSTERED INDEX [IX_Employee_OnlyInferred]
    ON [dim].[Employee] ([EmployeeKey])
    WHERE [IsInferred] = 1;
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'Shop staff and those above them. Commission goes up the line as it was on the day of the sale.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'Employee';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The surrogate key.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'Employee', @level2type = N'COLUMN', @level2name = N'EmployeeKey';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'Whom the employee reports to.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'Employee', @level2type = N'COLUMN', @level2name = N'Manager';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'Whom the employee reports to.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'Employee', @level2type = N'COLUMN', @level2name = N'ManagerKey';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'When this version came into force, inclusive. The first starts at 0001-01-01.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'Employee', @level2type = N'COLUMN', @level2name = N'ValidFrom';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'When this version ended, exclusive. The last ends at 9999-12-31.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'Employee', @level2type = N'COLUMN', @level2name = N'ValidTo';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'1 on the last version.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'Employee', @level2type = N'COLUMN', @level2name = N'IsCurrent';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'1 while the member is a placeholder that only a fact has named.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'Employee', @level2type = N'COLUMN', @level2name = N'IsInferred';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The load that last wrote the row''s values.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'Employee', @level2type = N'COLUMN', @level2name = N'AuditKey';
GO
