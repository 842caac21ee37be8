salvor_add_unittest(AuditTests AuditTest.cpp DEPENDS SalvorAudit)
