from kb.migrate import migrate, pending


async def test_a_current_database_is_left_alone(db):
    assert await migrate(db.url) == []
    async with db.connection() as conn:
        assert await pending(conn) == []
