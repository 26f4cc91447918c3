"""Celery on Redis. A message only wakes a worker, so one that is lost or doubled does no harm."""

import logging
import os
import ssl

from celery import Celery
from kombu.exceptions import OperationalError
from redis import RedisError

from themegraph.runtime.settings import Settings

QUEUE = "themegraph"
LOOK = "themegraph.look_for_work"
MAX_MESSAGES = 8  # A woken process takes all that waits, and each worker's keeper wakes any others.
# Left to itself, kombu trusts any certificate.
_VERIFIED = {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}

logger = logging.getLogger(__name__)


class Broker:
    """The Celery application, on the Redis that the settings name and no other."""

    def __init__(self, settings: Settings) -> None:
        # Another project's CELERY_BROKER_URL, and its like, would beat the settings given here.
        for name in [name for name in os.environ if name.startswith("CELERY_")]:
            del os.environ[name]
        url = settings.redis_url.get_secret_value()
        self.celery = Celery("themegraph", set_as_current=False)
        self.celery.conf.update(
            broker_url=url,
            broker_use_ssl=_VERIFIED if url.lower().startswith("rediss:") else False,
            broker_connection_max_retries=None,
            broker_connection_retry_on_startup=True,
            broker_channel_error_retry=True,
            broker_transport_options={
                "global_keyprefix": "themegraph:",  # the Redis may be someone else's too
                "socket_connect_timeout": 1,
                "socket_timeout": 5,
                "max_retries": 0,
            },
            accept_content=["json"],
            task_default_queue=QUEUE,
            task_ignore_result=True,
            task_publish_retry=False,
            worker_prefetch_multiplier=1,
            worker_enable_remote_control=False,
            worker_proc_alive_timeout=60,  # on a busy machine a fork can take more than 4 seconds
        )

    def wake(self, processes: int) -> bool:
        """Ask so many worker processes to look for work, unless enough messages wait already.

        Returns whether Redis answered. If not, a worker's keeper asks again later.
        """
        try:
            with self.celery.producer_or_acquire() as producer:
                waiting = producer.channel.client.llen(QUEUE)
                for _ in range(min(processes, MAX_MESSAGES - waiting)):
                    self.celery.send_task(LOOK, producer=producer)
        except (OperationalError, RedisError, OSError):
            logger.warning("Redis is not answering. The work waits in Neo4j.")
            return False
        return True

    def is_up(self) -> bool:
        """Return whether Redis answers."""
        try:
            with self.celery.connection_for_write() as connection:
                return bool(connection.default_channel.client.ping())
        except (OperationalError, RedisError, OSError):
            return False
