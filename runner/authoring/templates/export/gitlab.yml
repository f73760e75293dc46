lockstep:
  image: debian:12
  timeout: 30 minutes
  cache:
    key: lockstep-debian-12
    paths: [.lockstep/lockstep/build]
    when: always
  script:
    - sh .lockstep/setup.sh
    - sh .lockstep/check.sh --submission . --format junit --out lockstep-junit.xml
  artifacts:
    when: always
    reports:
      junit: lockstep-junit.xml
